import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatCallLine } from '../../rules/call-line.ts';
import { formatRecording, parseRecording } from '../../rules/recording.ts';
import { callSentence, spokenDuration } from './call-sentence.ts';

function sentences(call, isGroup = false) {
  const parties = ['8:ann', '8:bob', '8:cy'].map((id, index) => ({
    id,
    name: id,
    talkedMs: call.talked?.[index],
  }));
  const content = formatCallLine({ state: 'ended', parties, ...call });
  const message = { type: 'Event/Call', content, senderId: '8:ann', senderName: 'Ann' };
  return parties.slice(0, isGroup ? 3 : 2).map(({ id }) => callSentence(message, id, isGroup).words);
}

test('each side reads its own account of a call', () => {
  assert.deepEqual(sentences({ endReason: 'no-answer' }), ['No answer', 'Missed call']);
  assert.deepEqual(sentences({ endReason: 'busy' }), ['The line was busy', 'Missed call']);
  assert.deepEqual(sentences({ endReason: 'cancelled' }), ['You cancelled the call', 'Missed call']);
  assert.deepEqual(sentences({ endReason: 'declined' }), ['Call declined', 'You declined the call']);
  const ended = `Call ended · ${spokenDuration(84)}`;
  assert.deepEqual(sentences({ endReason: 'hung-up', connectedAt: 1, talked: [84_000, 200] }, true), [
    ended,
    ended,
    'Missed group call',
  ]);
});

test('a duration is in hours, minutes and seconds', () => {
  assert.deepEqual(
    [0, 59, 60, 3725, 90_000].map((seconds) => spokenDuration(seconds).match(/\d+/g).join()),
    ['0', '59', '1', '1,2,5', '25'],
  );
});

test('a recording needs a web address and a video’s type, and keeps its title as text', () => {
  const recording = {
    uri: 'https://files.example/a?b="1"&c',
    type: 'Video.2/CallRecording.1',
    title: '<b> & co',
  };
  assert.deepEqual(parseRecording(formatRecording(recording)), recording);
  for (const fault of [{ uri: '' }, { uri: 'javascript:alert(1)' }, { type: 'Audio.1' }, { type: '' }])
    assert.equal(parseRecording(formatRecording({ ...recording, ...fault })), undefined);
});
