// Talking to the server.

const PATIENCE = 4000;

// The answer, or status 0 if there was none that the server itself gave.
export async function request(path, { token, body, headers = {} } = {}) {
  try {
    const response = await fetch(`/api/v1/${path}`, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        "Content-Type": "application/json",
        "Accept-Language": document.documentElement.lang,
        Authorization: `Bearer ${token}`,
        ...headers,
      },
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (response.status >= 500) return { status: 0 };
    const data = response.status === 304 ? null : await response.json();
    return { status: response.status, headers: response.headers, data };
  } catch {
    return { status: 0 };
  }
}

// crypto.randomUUID does not exist over plain HTTP.
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
