export function parseServer(value: string): string | undefined {
  if (!/^(?:https?:\/\/|\/)/i.test(value) || !URL.canParse(value, location.href)) return undefined;
  const { origin, pathname } = new URL(value, location.href);
  return origin + pathname.replace(/\/+(?:swc\.js)?$/, '');
}
