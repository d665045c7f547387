import { fixture, waitUntil } from '@open-wc/testing';
import { executeServerCommand, sendKeys } from '@web/test-runner-commands';

const backend = (command, ...args) => executeServerCommand(command, args);

export const SERVER = await backend('url');
await import(`${SERVER}/swc.js`);

export const addBot = (name = 'Echo') => backend('addBot', name);
export const mintToken = (user) => backend('mintToken', user.name);

/** A person who writes through the chat routes. */
export async function addUser(name, fields) {
  const user = await backend('addUser', name, fields);
  async function request(method, path, body) {
    const headers = { authentication: `skypetoken=${user.token}` };
    const options = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`${SERVER}/v1/users/ME/conversations/${path}`, options);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  return {
    ...user,
    request,
    send: async (peer, content, messagetype = 'RichText') =>
      (await request('POST', `${peer.id}/messages`, { messagetype, content })).OriginalArrivalTime,
    history: async (peer) => (await request('GET', `${peer.id}/messages`)).messages.toReversed(),
  };
}

export const until = (predicate, what = String(predicate)) =>
  waitUntil(predicate, what, { timeout: 15_000, interval: 20 });

export const parts = (element, ...names) => [
  ...element.shadowRoot.querySelectorAll(names.map((name) => `[part~="${name}"]`).join('')),
];
export const part = (element, ...names) => parts(element, ...names)[0];
export const texts = (chat) => parts(chat, 'message-text').map((node) => node.textContent);
export const shownText = (element) => part(element, 'panel').innerText;

/** The details of each such event that reaches the document while the test runs. */
export function record(name) {
  const details = [];
  document.addEventListener(name, (event) => details.push(event.detail), { signal: recording.signal });
  return details;
}

let recording = new AbortController();
afterEach(() => {
  recording.abort();
  recording = new AbortController();
});

/** Resolves to the elements, in a box of a phone's size. */
export async function mount(html) {
  return [
    ...(await fixture(`<div style="display:grid;grid-auto-rows:480px;width:380px">${html}</div>`)).children,
  ];
}

/** Two new people, and one's chat with the other, loaded. */
export async function openChat(attributes = '') {
  const [me, peer] = await Promise.all([addUser('Ann Lee'), addUser('Otto Vane')]);
  const opened = record('swc-conversation-open');
  const [chat] = await mount(
    `<swc-chat token="${me.token}" contact-id="${peer.name}" ${attributes}></swc-chat>`,
  );
  await until(() => opened.length > 0 && part(chat, 'empty'));
  return { me, peer, chat };
}

/** Puts text into the composer as pasting does. */
export function paste(chat, text) {
  part(chat, 'composer').focus();
  document.execCommand('insertText', false, text);
}

export const press = (key) => sendKeys({ press: key });
export const type = (text) => sendKeys({ type: text });
