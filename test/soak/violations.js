import Sqlite from 'better-sqlite3';
import { join } from 'node:path';
import { detailsOf } from '../support/node-client.js';

const STORED = `
  select id, senderId, content from messages join members using (conversationId)
  where userId = ? and address = ? order by id`;

function firstDifference(found, expected) {
  const length = Math.max(found.length, expected.length);
  const at = Array.from({ length }).findIndex((_, index) => found[index] !== expected[index]);
  return at < 0 ? undefined : `item ${at} is "${found[at]}" and should be "${expected[at]}"`;
}

/** Reads the database file itself, and compares it with what each client wrote, was told and shows. */
export function findViolations(dataDir, seats) {
  const database = new Sqlite(join(dataDir, 'swc.sqlite'));
  const line = ({ id, content, text }) => `${id} ${content ?? text}`;
  const violations = seats.flatMap(({ user, client, transport, peers, written }) =>
    peers.flatMap(({ user: peer }) => {
      const stored = database.prepare(STORED).all(user.id, peer.id);
      const [own, theirs] = [user, peer].map(({ id }) => stored.filter(({ senderId }) => senderId === id));
      const told = (type) =>
        detailsOf(client, type).filter(({ conversationId }) => conversationId === peer.id);
      const checks = {
        'stored once and in order': [
          own.map(({ content }) => content),
          written.filter(({ to }) => to === peer.id).map(({ text }) => text),
        ],
        'acknowledged once and in order': [told('message-sent').map(line), own.map(line)],
        'announced once and in order': [told('message').map(line), theirs.map(line)],
        'shown as stored': [client.session.conversations.find(peer.id).messages.map(line), stored.map(line)],
      };
      return Object.entries(checks).flatMap(([promise, lists]) => {
        const difference = firstDifference(...lists);
        return difference
          ? `${user.name} (${transport}) with ${peer.name}: not ${promise}: ${difference}`
          : [];
      });
    }),
  );
  database.close();
  return violations;
}
