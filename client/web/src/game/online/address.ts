/** Where a database is. */
export interface Address {
  server: URL;
  database: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])(:|\/|$)/i;

/** A bare name means HTTPS, unless it is this machine's. */
export function addressOf(server: string, database: string): Address {
  const text = server.trim();
  const whole = text.includes("://") ? text : `${LOOPBACK.test(text) ? "http" : "https"}://${text}`;
  const url = URL.canParse(whole) ? new URL(whole.replace(/\/*$/, "/")) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new Error(`"${server}" is no server's address. Write one like ?server=https://example.org`);
  }
  if (!/^[\w-]+$/.test(database))
    throw new Error(`"${database}" is no database's name. Use letters, digits and hyphens.`);
  if (location.protocol === "https:" && url.protocol === "http:" && !LOOPBACK.test(url.host)) {
    throw new Error(`This page came over HTTPS, so it cannot reach ${url.origin}. Put a TLS proxy before that server.`);
  }
  return { server: url, database: database.toLowerCase() };
}
