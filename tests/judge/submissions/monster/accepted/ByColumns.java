// Breaks ties by the first best cell in column order.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class ByColumns {
    static int collect(char[] tiles, int cols, int start) {
        boolean[] seen = new boolean[tiles.length];
        int[] stack = new int[tiles.length], steps = {-cols, 1, cols, -1};
        int size = 0, total = 0;
        stack[size++] = start;
        seen[start] = true;
        while (size > 0) {
            int at = stack[--size];
            if (tiles[at] >= '1' && tiles[at] <= '9') total += tiles[at] - '0';
            boolean smells = false;
            for (int step : steps) smells |= tiles[at + step] == 'm';
            if (smells) continue;
            for (int step : steps) {
                if (tiles[at + step] == '#' || seen[at + step]) continue;
                seen[at + step] = true;
                stack[size++] = at + step;
            }
        }
        return total;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] size = input.readLine().split(" ");
        int rows = Integer.parseInt(size[0]), cols = Integer.parseInt(size[1]);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows; row++) text.append(input.readLine());
        char[] tiles = text.toString().toCharArray();
        int start = text.indexOf("p"), best = -1, least = Integer.MAX_VALUE;
        for (int col = 0; col < cols; col++) {
            for (int at = col; at < tiles.length; at += cols) {
                int gap = Math.abs(at - start);
                if (tiles[at] != '.' || gap == 1 || gap == cols) continue;
                tiles[at] = 'm';
                int total = collect(tiles, cols, start);
                tiles[at] = '.';
                if (total < least) {
                    best = at;
                    least = total;
                }
            }
        }
        System.out.print(best / cols);
        System.out.print(' ');
        System.out.println(best % cols);
        System.out.println(least);
    }
}
