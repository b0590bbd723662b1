/** The public routes, typed from the OpenAPI document. */

/** @import { paths } from "../../../openapi/tripos.d.ts" */

/** @typedef {{ [P in keyof paths]: paths[P]["post"] extends object ? P : never }[keyof paths]} Path */

/**
 * @template {Path} P
 * @typedef {paths[P]["post"] extends { requestBody: { content: { "application/json": infer B } } } ? B : never} Body
 */

/**
 * @template {Path} P
 * @template {string} Media
 * @typedef {paths[P]["post"] extends { responses: { 200: { content: Record<Media, infer A> } } } ? A : never} Content
 */

/**
 * @template {Path} P
 * @typedef {Content<P, "application/json">} Answer
 */

/**
 * @template {Path} P
 * @typedef {Content<P, "application/x-ndjson"> extends (infer L)[] ? L : never} Line
 */

/** What the server said is wrong, or why it could not be heard. */
export class Problem extends Error {
  /** @param {{ detail: string, code?: string, pointer?: string }} problem */
  constructor({ detail, code, pointer }) {
    super(detail);
    this.code = code;
    /** The top-level field at fault, if one is. */
    this.field = pointer?.split("/")[1];
  }
}

/** @param {Path} path */
export function address(path) {
  return new URL(`.${path}`, document.baseURI).href;
}

/**
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @param {AbortSignal} signal
 */
export async function ask(path, body, signal) {
  const response = await post(path, body, signal);
  return /** @type {Answer<P>} */ (await response.json());
}

/**
 * A stream's lines as they arrive. An `error` line, or a stream with no `end`, is thrown.
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Line<P>>}
 */
export async function* lines(path, body, signal) {
  const response = await post(path, body, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let ended = false;
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const texts = (unfinished + chunk.value).split("\n");
    unfinished = texts.pop() ?? "";
    for (const text of texts) {
      const line = /** @type {Line<"/hanoi/moves">} */ (JSON.parse(text));
      if (line.type === "error") throw new Problem(line.problem);
      ended = line.type === "end";
      yield /** @type {Line<P>} */ (line);
    }
  }
  if (!ended) throw new Problem({ detail: "the stream was cut off" });
}

/**
 * @param {Path} path
 * @param {unknown} body
 * @param {AbortSignal} signal
 */
async function post(path, body, signal) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(address(path), {
    method: "POST",
    headers,
    body: JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  if (response.headers.get("content-type")?.includes("problem+json")) {
    throw new Problem(/** @type {{ detail: string }} */ (await response.json()));
  }
  throw new Problem({ detail: `the server answered with status ${response.status}` });
}
