import { isIPv6 } from 'node:net';

/** One subscriber is commonly given a /56, and may use any address in it. */
const IPV6_PREFIX_DIGITS = 56 / 4;

/** What the addresses of one subscriber have in common. */
export function networkOf(address: string): string {
  const plain = address.replace(/^::ffff:(?=\d+\.)|%.*$/gi, '');
  if (!isIPv6(plain)) return plain;
  const [head = [], tail = []] = new URL(`http://[${plain}]`).hostname
    .slice(1, -1)
    .split('::')
    .map((half) => half.split(':'));
  const groups = [...head, ...Array<string>(8 - head.length - tail.length).fill(''), ...tail];
  return groups
    .map((group) => group.padStart(4, '0'))
    .join('')
    .slice(0, IPV6_PREFIX_DIGITS);
}
