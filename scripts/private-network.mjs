import { execFileSync } from 'node:child_process';
import { networkInterfaces } from 'node:os';

/** From the ranges kept for documentation, which the sample configurations treat as public. */
export const SERVICES_ADDRESS = '203.0.113.1';
const BROWSER_ADDRESSES = ['198.51.100.1', '192.0.2.1'];

/** Chromium ignores an interface named `vnic…`, as a virtual machine's. So the other is all that browsers have. */
const SERVICES_LINK = 'vnic0';
const BROWSER_LINK = 'browsers';

const SET_UP = `
  set -e
  ip link set lo up
  ip link add name ${SERVICES_LINK} type veth peer name ${BROWSER_LINK}
  for link in ${SERVICES_LINK} ${BROWSER_LINK}; do ip link set $link addrgenmode none up; done
  # Janus sends through its own link, so its packets arrive on the other from an address of this same host.
  for link in all ${SERVICES_LINK} ${BROWSER_LINK}; do
    echo 1 > /proc/sys/net/ipv4/conf/$link/accept_local
    echo 0 > /proc/sys/net/ipv4/conf/$link/rp_filter
  done
  ip address add ${SERVICES_ADDRESS}/24 dev ${SERVICES_LINK}
  ip address add ${BROWSER_ADDRESSES[0]}/24 dev ${BROWSER_LINK}
  "$@"
`;

/**
 * `command` in a network with no route out, since Janus and baresip open ports on every address.
 * It has process ids of its own too, so that nothing that it starts can outlive it.
 */
export function inPrivateNetwork(command) {
  const namespaces = ['--map-root-user', '--net', '--pid', '--mount-proc', '--kill-child'];
  return ['unshare', ...namespaces, 'sh', '-c', SET_UP, 'private-network', ...command];
}

export function assertPrivateNetwork() {
  const links = Object.keys(networkInterfaces()).toSorted();
  if (links.join() === [BROWSER_LINK, 'lo', SERVICES_LINK].join()) return;
  throw new Error('These tests need a network of their own. Run them with: npm run test:services');
}

const browserAddress = () => networkInterfaces()[BROWSER_LINK][0].address;

function ip(...args) {
  assertPrivateNetwork();
  execFileSync('ip', args);
}

export function addLoopbackAddress(address) {
  ip('address', 'replace', `${address}/32`, 'dev', 'lo');
}

/** As when a phone leaves Wi-Fi: the browsers' address is gone, and they have another. Gives the new one. */
export function moveBrowsers() {
  const from = browserAddress();
  const to = BROWSER_ADDRESSES.find((address) => address !== from);
  ip('address', 'add', `${to}/24`, 'dev', BROWSER_LINK);
  ip('address', 'delete', `${from}/24`, 'dev', BROWSER_LINK);
  return to;
}

/**
 * Chromium drops a TCP connection that leaves from an address which is not its own. Until the result is called,
 * all connections to the services leave from the browsers' address, which would confuse baresip.
 */
export function connectFromBrowsers() {
  const route = [
    'route',
    'replace',
    'local',
    SERVICES_ADDRESS,
    'dev',
    SERVICES_LINK,
    'table',
    'local',
    'src',
  ];
  ip(...route, browserAddress());
  return () => ip(...route, SERVICES_ADDRESS);
}
