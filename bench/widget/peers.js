import { BOX } from './tab.js';

const fileOf = (path) => new URL(`../node_modules/${path}`, import.meta.url);

/** These two run in the page. Each draws the messages in `#box`, and returns a way to add one. */
function drawDeepChat(box, messages) {
  const shape = ({ text, isOwn }) => ({ text, role: isOwn ? 'user' : 'ai' });
  const chat = document.createElement('deep-chat');
  Object.assign(chat, { history: messages.map(shape), connect: { handler() {} } });
  // A font of the page's own keeps it from fetching one from Google.
  chat.style.cssText = 'width:398px;height:638px;font-family:sans-serif';
  box.append(chat);
  return (message) => chat.addMessage(shape(message));
}

function drawWebChat(box, messages) {
  let count = 0;
  const shape = ({ text, isOwn }) => ({
    type: 'message',
    id: `message-${++count}`,
    text,
    from: isOwn ? { id: 'visitor', role: 'user' } : { id: 'shop', role: 'bot' },
    timestamp: new Date().toISOString(),
    channelData: { 'webchat:sequence-id': count, ...(isOwn && { 'webchat:send-status': 'sent' }) },
  });
  const stream = (start) => ({
    subscribe(observer) {
      start((value) => observer.next(value));
      return { unsubscribe() {} };
    },
  });
  let deliver;
  const directLine = {
    activity$: stream((next) => (deliver = next)),
    connectionStatus$: stream((next) => [0, 1, 2].forEach(next)),
    postActivity: () => stream(() => undefined),
    end() {},
  };
  const store = window.WebChat.createStore({ activities: messages.map(shape) });
  const holder = box.appendChild(document.createElement('div'));
  holder.style.height = '100%';
  window.WebChat.renderWebChat({ directLine, store }, holder);
  return (message) => deliver(shape(message));
}

/** A peer has no server here: its page holds its history, and a bare WebSocket brings each new message. */
function peer(site, file, draw, { type = 'module' } = {}) {
  const script = `<script type="${type}" src="${site.addScript(fileOf(file))}"></script>`;
  const pageWith = (messages) =>
    site.add(`${BOX}${script}<script type="module">
      window.draw = ${String(draw)};
      draw(box, ${JSON.stringify(messages)});
    </script>`);
  return {
    visit: async (messages) => ({ url: pageWith(messages) }),
    visitLong: async (messages) => ({
      url: pageWith(messages.slice(-20)),
      load: (page) =>
        page.evaluate(async (all) => {
          window.loaded = all;
          window.box.replaceChildren();
          const socket = new WebSocket(`ws://${location.host}`);
          socket.onmessage = ({ data }) => window.add(JSON.parse(data));
          await new Promise((resolve) => (socket.onopen = resolve));
        }, messages),
      show: (page) => page.evaluate(() => void (window.add = window.draw(window.box, window.loaded))),
      deliver: async (text) => site.push({ text, isOwn: false }),
    }),
  };
}

export const peers = (site) => ({
  'deep-chat': peer(site, 'deep-chat/dist/deepChat.bundle.js', drawDeepChat),
  'Web Chat': {
    ...peer(site, 'botframework-webchat/dist/webchat.js', drawWebChat, { type: 'text/javascript' }),
    // Each takes it so long that the usual numbers would take minutes.
    arrivalCount: 10,
    mostRuns: 5,
  },
});
