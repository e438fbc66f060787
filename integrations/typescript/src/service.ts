export const url = process.argv[2] ?? "http://127.0.0.1:8000";

const key = process.env.API_KEY;
export const headers: Record<string, string> = key ? { Authorization: `Bearer ${key}` } : {};
