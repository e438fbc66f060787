// Calling Owlbear.

const PAUSES_MS = [250, 500, 1_000, 2_000, 4_000];

/** What `request()` gives. Owlbear limits how fast it is called, and rejects with `{error}`, which is not an Error. */
export async function asking(what, request) {
  for (const pause of [...PAUSES_MS, null]) {
    try {
      return await request();
    } catch (refusal) {
      const { name, message = "it gave no reason" } = refusal.error ?? refusal;
      if (name !== "RateLimitHit" || !pause) throw new Error(`Owlbear Rodeo would not ${what}: ${message}`, { cause: refusal });
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
}

export function bytesOf(value) {
  return new Blob([JSON.stringify(value)]).size;
}

/** Owlbear does not publish how much a token or a scene holds, so a refusal of something large gives its size. */
export function sized(what, value) {
  const kilobytes = Math.round(bytesOf(value) / 1000);
  return kilobytes < 16 ? what : `${what}, whose ${kilobytes} kB may not fit`;
}
