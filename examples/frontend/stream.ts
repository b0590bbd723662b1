/** Reads a Tripos stream line by line, and resumes it when it is cut off. */

import type { Client } from "openapi-fetch";
import type { paths } from "../../openapi/tripos.d.ts";

type Operation = paths["/hanoi/moves"]["post"];
export type Puzzle = Operation["requestBody"]["content"]["application/json"];
export type Line = Operation["responses"][200]["content"]["application/x-ndjson"][number];
export type Move = Extract<Line, { type: "move" }>;

const MOST_FAILURES_IN_A_ROW = 5;

/** A failure that asking again may cure. */
class Interrupted extends Error {}

/** The whole lines of a body. What follows the last newline is a line cut short, and is dropped. */
async function* textLines(body: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const texts = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
      unfinished = texts.pop() ?? "";
      yield* texts;
    }
  } finally {
    // Leaving the loop early closes the connection, which stops the server's work.
    await reader.cancel();
  }
}

function isLine(value: unknown): value is Line {
  return typeof value === "object" && value !== null && "type" in value;
}

/** The moves of one request. It returns only if the stream has its `end` line. */
async function* movesOnce(
  client: Client<paths>,
  body: Puzzle,
  signal?: AbortSignal,
): AsyncGenerator<Move> {
  const { data, error, response } = await client.POST("/hanoi/moves", {
    body,
    signal,
    parseAs: "stream",
  });
  if (response.status >= 502) throw new Interrupted(`status ${response.status}`);
  if (!data) throw new Error(error?.detail);
  for await (const text of textLines(data)) {
    signal?.throwIfAborted();
    const line: unknown = JSON.parse(text);
    if (!isLine(line)) throw new Error(`not a line of Tripos: ${text}`);
    switch (line.type) {
      case "start":
        break;
      case "move":
        yield line;
        break;
      case "end":
        return;
      case "error":
        throw new (line.problem.status === 503 ? Interrupted : Error)(line.problem.detail);
    }
  }
  throw new Interrupted("the stream was cut off");
}

/** The moves after step `offset`, each once and in order, however often the connection breaks. */
export async function* moves(
  client: Client<paths>,
  puzzle: Omit<Puzzle, "offset" | "limit">,
  offset: bigint,
  signal?: AbortSignal,
): AsyncGenerator<Move> {
  for (let failures = 0; ; failures += 1) {
    try {
      for await (const move of movesOnce(client, { ...puzzle, offset: String(offset) }, signal)) {
        offset = BigInt(move.step);
        failures = 0;
        yield move;
      }
      return;
    } catch (error) {
      // `fetch` reports a failure of the network as a TypeError.
      const curable = error instanceof Interrupted || error instanceof TypeError;
      if (!curable || failures === MOST_FAILURES_IN_A_ROW) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** failures));
    }
  }
}
