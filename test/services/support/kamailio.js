import { SERVICES_ADDRESS } from '../../../scripts/private-network.mjs';
import { PHONE_PORT } from './baresip.js';
import { startService } from './service.js';

const PORT = 5060;

export const TRUNK = {
  sipTrunk: `sip:${SERVICES_ADDRESS}:${PORT}`,
  sipUser: 'shop',
  sipPassword: 'trunk-password-for-tests',
};

/** From the range that is kept for drama. */
export const NUMBERS = {
  phone: '+442079460001',
  busy: '+442079460486',
  declining: '+442079460603',
  unanswered: '+442079460480',
  unknown: '+442079460404',
};

const CONFIG = `#!KAMAILIO
log_stderror=yes
children=1
tcp_children=1
auto_aliases=no
dns=no
rev_dns=no
listen=udp:${SERVICES_ADDRESS}:${PORT}
listen=tcp:${SERVICES_ADDRESS}:${PORT}
${['tm', 'sl', 'rr', 'pv', 'textops', 'siputils', 'auth'].map((name) => `loadmodule "${name}.so"`).join('\n')}

request_route {
  if (is_method("CANCEL")) { if (t_check_trans()) t_relay(); exit; }
  if (has_totag()) {
    if (loose_route() || (is_method("ACK") && t_check_trans())) t_relay();
    exit;
  }
  if (!pv_proxy_authenticate("trunk", "${TRUNK.sipPassword}", "0") || $au != "${TRUNK.sipUser}") {
    proxy_challenge("trunk", "1");
    exit;
  }
  consume_credentials();
  if ($rU == "${NUMBERS.busy}") { sl_send_reply("486", "Busy Here"); exit; }
  if ($rU == "${NUMBERS.declining}") { sl_send_reply("603", "Decline"); exit; }
  if ($rU == "${NUMBERS.unanswered}") { t_newtran(); t_reply("180", "Ringing"); t_reply("480", "No Answer"); exit; }
  if ($rU != "${NUMBERS.phone}") { sl_send_reply("404", "Not Found"); exit; }
  record_route();
  $ru = "sip:phone@${SERVICES_ADDRESS}:${PHONE_PORT}";
  t_relay();
}
`;

/** A provider's trunk: it wants a digest password, and has one telephone behind it. */
export const startKamailio = () =>
  startService({
    command: ['kamailio', '-f', 'kamailio.cfg', '-DD', '-w', '.', '-Y', '.'],
    files: { 'kamailio.cfg': CONFIG },
    host: SERVICES_ADDRESS,
    port: PORT,
  });
