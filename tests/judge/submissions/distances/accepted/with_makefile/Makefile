CFLAGS = -O2 -Wall -Wextra

hw19: main.o search.o
	$(CC) -o $@ main.o search.o

main.o search.o: search.h
