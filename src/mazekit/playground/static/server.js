/** Requests to the playground's server. */

export const STOPPED = "Your maze is kept in this browser. Run mazekit play again to go on.";

/** The server did not answer at all. */
export class StoppedError extends Error {
  constructor() {
    super(`The server has stopped. ${STOPPED}`);
  }
}

/**
 * Post JSON or a file, and give the JSON in answer. A refusal is thrown, with the server's reason.
 * @param {string} path
 * @param {object | Blob} content
 */
export async function post(path, content) {
  const request =
    content instanceof Blob
      ? { body: content }
      : { body: JSON.stringify(content), headers: { "Content-Type": "application/json" } };
  try {
    const response = await fetch(path, { method: "POST", ...request });
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.error);
    return answer;
  } catch (error) {
    throw error instanceof TypeError ? new StoppedError() : error; // which is how `fetch` fails
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
