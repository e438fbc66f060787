// Encrypting a value under a phrase. A sealed value is its salt, its nonce and its bytes, in base64 with dots between.

const STRETCHES = 600_000; // OWASP's figure for PBKDF2 with SHA-256
const keys = new Map();

const toText = (bytes) => btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
const random = (length) => crypto.getRandomValues(new Uint8Array(length));
const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));
const squeeze = (value) => through(new CompressionStream("deflate"), JSON.stringify(value)).arrayBuffer();
const expand = (bytes) => through(new DecompressionStream("deflate"), bytes).json();

/** A value as short, plain text that anyone can read. */
export async function pack(value) {
  return toText(await squeeze(value));
}

export function unpack(text) {
  return expand(toBytes(text));
}

export function newSecret(phrase) {
  return { phrase, salt: toText(random(16)) };
}

export async function seal(value, secret) {
  const iv = random(12);
  const bytes = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, await keyFor(secret), await squeeze(value));
  return [secret.salt, toText(iv), toText(bytes)].join(".");
}

/** `{value, secret}`, or null if none of the phrases opens it. */
export async function unseal(sealed, phrases) {
  const [salt, iv, text] = sealed.split(".");
  for (const secret of phrases.map((phrase) => ({ phrase, salt }))) {
    try {
      const bytes = await crypto.subtle.decrypt({ name: "AES-GCM", iv: toBytes(iv) }, await keyFor(secret), toBytes(text));
      return { value: await expand(bytes), secret };
    } catch {
      // It is under another phrase.
    }
  }
  return null;
}

/** Making a key is slow on purpose, so a room keeps to one salt, and each key is made once. */
function keyFor({ phrase, salt }) {
  const name = `${salt}.${phrase}`;
  if (!keys.has(name)) keys.set(name, derive(phrase, salt));
  return keys.get(name);
}

async function derive(phrase, salt) {
  const bytes = new TextEncoder().encode(phrase.normalize("NFKC"));
  const base = await crypto.subtle.importKey("raw", bytes, "PBKDF2", false, ["deriveKey"]);
  const how = { name: "PBKDF2", hash: "SHA-256", salt: toBytes(salt), iterations: STRETCHES };
  return crypto.subtle.deriveKey(how, base, { name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
}
