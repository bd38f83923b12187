/** What was stored under `key`, unless the browser has no storage or the value is damaged. */
export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(`hexfall ${key}`) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser kept it. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`hexfall ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
