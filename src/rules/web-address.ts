/** An http or https address. One with no scheme, such as `example.com/privacy`, is taken to be https. */
export function parseWebAddress(input: string, base?: string): string | undefined {
  const isBareHost = /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)+(?::\d+)?(?:[/?#]|$)/u.test(input);
  const address = isBareHost ? `https://${input}` : input;
  return /^(?:https?:\/\/|\.?\/)/i.test(address) && URL.canParse(address, base)
    ? new URL(address, base).href
    : undefined;
}
