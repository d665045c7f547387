/** Reads `a=1; b=2`, as in `Set-RegistrationToken` and `Authentication`. Keys come back in lower case. */
export function parseHeaderPairs(header: string): Map<string, string> {
  const pairs = new Map<string, string>();
  for (const pair of header.split(';')) {
    const [key = '', ...value] = pair.split('=');
    pairs.set(key.trim().toLowerCase(), value.join('=').trim());
  }
  return pairs;
}

export function formatHeaderPairs(pairs: Record<string, string | number>): string {
  return Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .join('; ');
}
