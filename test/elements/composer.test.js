import { expect } from '@open-wc/testing';
import { openChat, part, parts, paste, press, record, shownText, texts, type, until } from './fixtures.js';

const sent = (chat) => parts(chat, 'message', 'sent').length;

describe('the composer', () => {
  it('sends on Enter, and grows by a line on Shift+Enter', async () => {
    const { chat, me, peer } = await openChat();
    const field = part(chat, 'composer');
    const oneLine = field.offsetHeight;
    field.focus();
    await type('one');
    await press('Shift+Enter');
    await type('two');
    expect(field.offsetHeight).to.be.above(oneLine + 10);
    await press('Enter');
    await until(() => sent(chat) === 1);
    expect((await peer.history(me)).map((message) => message.content)).to.eql(['one\ntwo']);
    expect([field.value, field.offsetHeight]).to.eql(['', oneLine]);
  });

  it('sends by its button, which is off while there is nothing to send', async () => {
    const { chat } = await openChat();
    paste(chat, ' \n ');
    await press('Enter');
    expect(part(chat, 'send').disabled).to.equal(true);
    paste(chat, 'hello');
    await until(() => !part(chat, 'send').disabled);
    part(chat, 'send').click();
    await until(() => sent(chat) === 1);
    expect(texts(chat)).to.eql(['hello']);
  });

  it('sends markup characters as they are, typed or pasted', async () => {
    const { chat, me, peer } = await openChat();
    const text = 'if a <b && c> d then &amp;';
    paste(chat, text);
    await press('Enter');
    await type(text);
    await press('Enter');
    await until(() => sent(chat) === 2);
    expect(texts(chat)).to.eql([text, text]);
    const stored = 'if a &lt;b &amp;&amp; c&gt; d then &amp;amp;';
    expect((await peer.history(me)).map((message) => message.content)).to.eql([stored, stored]);
  });

  for (const [browser, confirmation] of [
    ['Chromium', { isComposing: true }],
    ['Safari', { keyCode: 229 }],
  ]) {
    it(`does not send on the Enter that confirms an input method, as ${browser} reports it`, async () => {
      const { chat, me, peer } = await openChat();
      paste(chat, '東京');
      const field = part(chat, 'composer');
      field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, ...confirmation }));
      await type('!');
      await press('Enter');
      await until(() => sent(chat) > 0);
      expect((await peer.history(me)).map((message) => message.content)).to.eql(['東京!']);
    });
  }

  it('takes 2,000 characters as a person counts them, and keeps a longer draft', async () => {
    const { chat } = await openChat();
    const longest = `${'a'.repeat(1999)}👩🏽‍🚀`;
    paste(chat, longest);
    await press('Enter');
    await until(() => sent(chat) === 1);

    paste(chat, `${longest}b`);
    await press('Enter');
    expect(part(chat, 'composer').value).to.equal(`${longest}b`);
    expect(shownText(chat)).to.contain('too long to send: 2,001 / 2,000');
    expect(texts(chat)).to.eql([longest]);
  });

  it('keeps its draft while send() sends something else, and send() reports what it cannot', async () => {
    const { chat } = await openChat();
    const errors = record('swc-error');
    paste(chat, 'half a tho');
    await chat.send('from the page');
    await chat.send('x'.repeat(2001));
    await until(() => sent(chat) === 1);
    expect(part(chat, 'composer').value).to.equal('half a tho');
    expect(errors).to.eql([
      { code: 1400, message: 'The message is too long. The limit is 2000 characters.' },
    ]);
  });
});
