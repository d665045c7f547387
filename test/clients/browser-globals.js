import { EventEmitter } from 'node:events';
import { WebSocket } from 'ws';

/**
 * Gives Node the few browser globals that the signaling client needs. They reach only `allowed` hosts:
 * any other address is refused and listed in `strays`. `traffic` emits each frame and response.
 */
export function installBrowserGlobals() {
  const network = { allowed: new Set(), strays: [], traffic: new EventEmitter() };
  const { fetch } = globalThis;

  function checked(url) {
    if (network.allowed.has(new URL(url).host)) return url;
    network.strays.push(url);
    throw new Error(`The client asked for ${url}`);
  }

  class XMLHttpRequest {
    withCredentials = false;
    headers = {};

    open(method, url) {
      Object.assign(this, { method, url: checked(url) });
    }

    setRequestHeader(name, value) {
      this.headers[name] = value;
    }

    send() {
      void fetch(this.url, { method: this.method, headers: this.headers })
        .then(async (response) => ({ status: response.status, responseText: await response.text() }))
        .catch(() => ({ status: 0, responseText: '' }))
        .then((result) => Object.assign(this, result, { readyState: 4 }).onreadystatechange());
    }
  }

  class WatchedWebSocket extends WebSocket {
    constructor(url) {
      super(checked(url));
      this.on('message', (data) => network.traffic.emit('received', new TextDecoder().decode(data)));
    }

    send(text) {
      super.send(text);
      network.traffic.emit('sent', text);
    }
  }

  const globals = {
    window: globalThis,
    location: new URL('http://localhost/'),
    navigator: { onLine: true, userAgent: 'node' },
    addEventListener() {},
    removeEventListener() {},
    XMLHttpRequest,
    WebSocket: WatchedWebSocket,
    fetch: async (input, options) => {
      checked(input.url ?? String(input));
      const response = await fetch(input, options);
      network.traffic.emit('response', response);
      return response;
    },
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  return Object.assign(network, { checked });
}
