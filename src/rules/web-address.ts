const BARE_HOST = /^[\p{L}\d-]+(?:\.[\p{L}\d-]+)+(?::\d+)?(?:[/?#]|$)/u;
/** These look like hosts, and are files beside the page. */
const FILE_NAME = /^[^/]+\.(?:a?png|jpe?g|gif|svg|webp|avif|html?|php|pdf)(?:[?#]|$)/i;

/** An http or https address, or a path from `base`. A host with no scheme, such as `example.com/privacy`, is https. */
export function parseWebAddress(input: string, base?: string): string | undefined {
  const address = BARE_HOST.test(input) && !FILE_NAME.test(input) ? `https://${input}` : input;
  if (!/[./]/.test(address) || !URL.canParse(address, base)) return undefined;
  const { href } = new URL(address, base);
  return /^https?:/.test(href) ? href : undefined;
}
