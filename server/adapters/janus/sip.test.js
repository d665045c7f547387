import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsTls, refusalReason, routeTo } from './sip.ts';

const TRUNK = { sipTrunk: 'sip:trunk.example:5061;transport=tls', sipUser: 'shop', sipPassword: 'password' };

test('a number goes to the trunk, with its credentials', () => {
  const route = routeTo({ number: '+442079460001' }, TRUNK);
  assert.deepEqual(route, {
    from: 'sip:shop@trunk.example:5061',
    to: 'sip:+442079460001@trunk.example:5061;transport=tls',
    credentials: { authuser: 'shop', secret: 'password' },
  });
  assert.ok(needsTls(route));
  assert.equal(routeTo({ number: '+4420' }, { ...TRUNK, sipUser: 'a@b.example' }).from, 'sip:a@b.example');
  assert.equal(routeTo({ number: '+4420' }, { sipTrunk: 'sip:trunk.example' }).credentials, undefined);
});

test('a bot is called directly, and learns nothing of the trunk', () => {
  assert.deepEqual(routeTo({ sipAddress: 'sip:bot@bots.example' }, TRUNK), {
    from: 'sip:anonymous@anonymous.invalid',
    to: 'sip:bot@bots.example',
  });
});

test('what could steer the call elsewhere has no route', () => {
  for (const number of ['', '+44@other.example', '+4420;x=1'])
    assert.equal(routeTo({ number }, TRUNK), undefined);
  for (const sipAddress of ['tel:+4420', 'sip:a@b?Route=c', 'sip:a@b>\r\nX: y']) {
    assert.equal(routeTo({ sipAddress }, TRUNK), undefined);
  }
  assert.equal(routeTo({ number: '+4420' }, {}), undefined);
});

test('a time-out is no answer only if the telephone rang', () => {
  assert.equal(refusalReason(408, true), 'no-answer');
  assert.equal(refusalReason(408, false), 'unreachable');
  assert.equal(refusalReason(503, true), 'unreachable');
});
