/** The public routes, typed from the OpenAPI document. */

import { Recent } from "./recent.js";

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

/**
 * @template {Path} [P=Path]
 * @typedef {{ path: P, body: Body<P> }} Call
 */

/** Answers are deterministic, so this many are kept, if no longer than `LONGEST_KEPT`. */
const MOST_KEPT = 32;
const LONGEST_KEPT = 200_000;
/** @type {Recent<string>} */
const answers = new Recent(MOST_KEPT);

/** What the server said is wrong, or why it could not be heard. */
export class Problem extends Error {
  /**
   * @param {{ detail: string, cause?: string, code?: string, pointer?: string, span?: number[] }} problem
   * @param {Call} [call] the request that got it
   */
  constructor({ detail, cause, code, pointer = "", span }, call) {
    super(cause ?? detail);
    /** Whether advice about the API's fields was left out, which the page should replace. */
    this.lacksAdvice = cause !== undefined;
    const [, field, item] = pointer.split("/");
    this.code = code;
    this.call = call;
    /** The top-level field at fault, if one is. */
    this.field = field;
    /** The index of the item at fault in that field, or NaN. */
    this.item = Number(item);
    /** The start and end of the characters at fault in that field's text, if it says. */
    this.span = span;
  }
}

/**
 * For a `catch`: turns a refusal to work so hard into no answer.
 * @param {unknown} error
 */
export function outOfReach(error) {
  const codes = ["budget_exceeded", "limit_exceeded", "unsupported"];
  if (error instanceof Problem && codes.includes(error.code ?? "")) return undefined;
  throw error;
}

/** @param {Path} path */
export function address(path) {
  return new URL(`.${path}`, document.baseURI).href;
}

/**
 * A request as a value, so that the one that is sent is also the one that is shown.
 * @template {Path} P
 * @param {P} path
 * @param {Body<P>} body
 * @returns {Call<P>}
 */
export function call(path, body) {
  return { path, body };
}

/**
 * The reply as it came: JSON, a picture or a page.
 * @param {Call} request
 * @param {AbortSignal} signal
 */
export async function reply(request, signal) {
  const key = JSON.stringify(request);
  const text = answers.get(key) ?? (await (await post(request, signal)).text());
  if (key.length + text.length <= LONGEST_KEPT) answers.set(key, text);
  return text;
}

/**
 * @template {Path} P
 * @param {Call<P>} request
 * @param {AbortSignal} signal
 */
export async function ask(request, signal) {
  return /** @type {Answer<P>} */ (JSON.parse(await reply(request, signal)));
}

/**
 * For an answer that time cut short, which may be fuller when it is asked for again.
 * @param {Call} request
 */
export function forget(request) {
  answers.delete(JSON.stringify(request));
}

/**
 * A stream's lines as they arrive. An `error` line, or a stream with no `end`, is thrown.
 * @template {Path} P
 * @param {Call<P>} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Line<P>>}
 */
export async function* lines(request, signal) {
  const response = await post(request, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  let ended = false;
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const texts = (unfinished + chunk.value).split("\n");
    unfinished = texts.pop() ?? "";
    for (const text of texts) {
      const line = /** @type {Line<"/hanoi/moves">} */ (JSON.parse(text));
      if (line.type === "error") throw new Problem(line.problem, request);
      ended = line.type === "end";
      yield /** @type {Line<P>} */ (line);
    }
  }
  if (!ended) throw new Problem({ detail: "the stream was cut off" }, request);
}

/**
 * @param {Call} request
 * @param {AbortSignal} signal
 */
async function post(request, signal) {
  const response = await fetch(address(request.path), {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(request.body),
    signal,
  });
  if (response.ok) return response;
  if (response.headers.get("content-type")?.includes("problem+json")) {
    throw new Problem(/** @type {{ detail: string }} */ (await response.json()), request);
  }
  throw new Problem({ detail: `the server answered with status ${response.status}` }, request);
}
