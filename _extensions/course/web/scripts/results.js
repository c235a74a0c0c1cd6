// Quiz results, by quiz id. Both languages share them; another book on the same host does not.
// A response is what was typed, or the positions of the options chosen, as "1" or "0,2".

import { recall, remember } from "./storage.js";

const KEY = `quizzes:${new URL("..", location.href).pathname}`;

/** @returns {Record<string, { result: "right" | "retried" | "wrong", response: string } | undefined>} */
export const results = () => recall(KEY) ?? {};
export const clearResults = () => remember(KEY, null);

/**
 * @param {string} id
 * @param {boolean} isRight
 * @param {string} response
 */
export function record(id, isRight, response) {
  const kept = results();
  const before = kept[id]?.result;
  // Trying the wrong options after the right one, to read why, costs nothing.
  if (before && before !== "wrong") return;
  const result = !isRight ? "wrong" : before ? "retried" : "right";
  remember(KEY, { ...kept, [id]: { result, response } });
  dispatchEvent(new Event("quiz-recorded"));
}
