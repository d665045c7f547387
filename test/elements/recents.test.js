import { expect } from '@open-wc/testing';
import { addUser, mount, part, parts, paste, record, shownText, texts, until } from './fixtures.js';

const summary = (recents) =>
  parts(recents, 'conversation').map((row) =>
    ['.name', '.preview', '[part=unread]'].map((selector) => row.querySelector(selector)?.textContent),
  );
const shows = (recents, rows) =>
  until(() => JSON.stringify(summary(recents)) === JSON.stringify(rows), String(rows));

async function inbox(chatAttributes = '') {
  const [me, otto, pia] = await Promise.all(['Ann', 'Otto', '<i>Pia</i>'].map((name) => addUser(name)));
  const [chat, recents] = await mount(
    `<swc-chat ${chatAttributes}></swc-chat><swc-recents token="${me.token}"></swc-recents>`,
  );
  await until(() => shownText(recents).includes('No conversations yet'));
  return { me, otto, pia, recents, chat };
}

describe('<swc-recents>', () => {
  it('lists conversations live, newest first, with the last message, its time and the unread count', async () => {
    const { me, otto, pia, recents } = await inbox();
    const counts = record('swc-unread-change');
    await otto.send(me, 'one');
    await pia.send(me, '**bold** and\nmore');
    await shows(recents, [
      ['<i>Pia</i>', 'bold and more', '1'],
      ['Otto', 'one', '1'],
    ]);
    const id = await otto.send(me, 'two');
    await me.send(pia, 'from my phone');
    await shows(recents, [
      ['<i>Pia</i>', 'You: from my phone', '1'],
      ['Otto', 'two', '2'],
    ]);
    expect(parts(recents, 'conversation')[1].querySelector('time').dateTime).to.equal(
      new Date(id).toISOString(),
    );
    await until(() => counts.at(-1)?.count === 2);
  });

  it('opens the chosen row in the chat that has no target, which reads it and keeps a draft for each', async () => {
    const { me, otto, pia, recents, chat } = await inbox();
    const opened = record('swc-conversation-open');
    await otto.send(me, 'from Otto');
    await pia.send(me, 'from Pia');
    await until(() => summary(recents).length === 2);
    const [piaRow, ottoRow] = parts(recents, 'conversation');

    ottoRow.click();
    await until(() => texts(chat)[0] === 'from Otto' && parts(recents, 'unread').length === 1);
    paste(chat, 'Dear Otto');
    piaRow.click();
    await until(() => texts(chat)[0] === 'from Pia' && part(chat, 'composer').value === '');
    ottoRow.click();
    await until(() => part(chat, 'composer').value === 'Dear Otto');
    expect(opened.map((detail) => detail.conversationId)).to.eql([otto.id, pia.id, otto.id]);
    await until(async () => (await me.request('GET', otto.id)).unreadCount === 0);
  });

  it('opens a closed launcher that has no target', async () => {
    const { me, otto, recents, chat } = await inbox('launcher');
    await otto.send(me, 'knock');
    await until(() => part(recents, 'conversation'));
    part(recents, 'conversation').click();
    await until(() => chat.open && texts(chat)[0] === 'knock');
  });

  it('hears of a message as the chat does, while the document hears of it once', async () => {
    const { me, otto, recents, chat } = await inbox();
    chat.contactId = otto.name;
    await until(() => shownText(chat).includes('Chat with Otto'));
    const heard = [];
    for (const element of [recents, chat])
      element.addEventListener('swc-message', () => heard.push(element.localName));
    const messages = record('swc-message');
    const id = await otto.send(me, 'a &lt; b');
    await until(() => heard.length === 2);
    expect(heard).to.have.members(['swc-chat', 'swc-recents']);
    expect(messages).to.eql([{ conversationId: otto.id, id: String(id), senderId: otto.id, text: 'a < b' }]);
  });
});
