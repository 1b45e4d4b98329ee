// Talking to the server.

import { _ } from "./text.js";

const TIMEOUT = 4000; // ms

/**
 * Calls the API and returns its answer. Status 0 means that the server decided nothing, so the same
 * request has to be sent again. `data.detail` then says why.
 * @param {string} path
 * @param {{token?: string, body?: object, headers?: Record<string, string>}} options
 * @returns {Promise<{status: number, headers?: Headers, data: any}>}
 */
export async function request(path, { token, body, headers = {} } = {}) {
  let response, text;
  try {
    response = await fetch(`/api/v1/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        "Accept-Language": document.documentElement.lang,
        Authorization: `Bearer ${token}`,
        ...headers,
      },
      cache: "no-store",
      signal: AbortSignal.timeout(TIMEOUT),
    });
    text = await response.text();
  } catch {
    return { status: 0, data: { detail: _("No connection.") } };
  }
  const [{ status }, data] = [response, parsed(text)];
  const isOurs = status === 304 || (response.ok ? data : data?.code);
  if (isOurs && status < 500) return { status, headers: response.headers, data };
  return { status: 0, data: { detail: describeFailure(status, data?.code) } };
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function describeFailure(status, code) {
  if (code === "database-away") return _("The server cannot reach its database.");
  if (code === "busy") return _("The server is busy.");
  if (code === "trail-damaged") return _("This table's record is damaged. Call an auditor.");
  if (status >= 500) return _("The server has failed (error {status}). Call a supervisor.", { status });
  return _("Something on the network answers in place of the server. Call a supervisor.");
}

// Returns an idempotency key. The server keeps it for ever, so it is short:
// 72 bits are enough for the few million keys that a table ever sees.
export const newKey = () => btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(9))));

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
