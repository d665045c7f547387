import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Candidates, MAX_CANDIDATES } from './candidates.ts';
import { readSdp, readSignal } from './signals.ts';

const candidateAt = (address) => `candidate:1 1 udp 2122260223 ${address} 34385 typ host generation 0`;
const read = (candidate) =>
  readSignal({ peer: 'gateway', signal: { type: 'candidate', candidate: { candidate } } });

test('a candidate passes with an address, and not with a name to look up', () => {
  for (const address of ['198.51.100.1', '2001:db8::1']) assert.ok(read(candidateAt(address)));
  for (const text of [candidateAt('a.local'), `${candidateAt('198.51.100.1')}\r\na=x`, '', 7]) {
    assert.equal(read(text), undefined);
  }
});

test('a description keeps its lines, without the candidates', () => {
  const sdp = `v=0\nm=audio 9\na=${candidateAt('a.example')}\na=mid:0\n`;
  assert.equal(readSdp(sdp, ['audio']), 'v=0\r\nm=audio 9\r\na=mid:0\r\n');
  assert.equal(readSdp(`${sdp}m=video 9\n`, ['audio']), undefined);
  assert.equal(readSdp(sdp + 'a=x\n'.repeat(20_000), ['audio']), undefined);
});

test('candidates wait for their description, and a flood is cut short until the next one', () => {
  const sent = [];
  const candidates = new Candidates((candidate) => sent.push(candidate));
  candidates.add('early');
  assert.deepEqual(sent, []);
  candidates.release();
  for (let count = 0; count < 1000; count++) candidates.add(count);
  assert.equal(sent.length, MAX_CANDIDATES);
  candidates.restart();
  candidates.add('after the restart');
  candidates.release();
  assert.deepEqual([sent[0], sent.at(-1)], ['early', 'after the restart']);
});
