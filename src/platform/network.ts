export interface SocketListener {
  receive(text: string): void;
  closed(): void;
}

export interface Socket {
  /** Returns whether the socket was open to take it. */
  send(text: string): boolean;
  /** The listener hears nothing more. */
  close(): void;
}

export interface Network {
  fetch: typeof fetch;
  openSocket(url: string, listener: SocketListener): Socket;
}

export function createNetwork(fetcher: typeof fetch, SocketClass: typeof WebSocket): Network {
  return {
    fetch: (input, init) => fetcher(input, init),
    openSocket(url, listener) {
      const socket = new SocketClass(url);
      let isWanted = true;
      socket.addEventListener('message', (event) => isWanted && listener.receive(String(event.data)));
      // An error is always followed by a close.
      socket.addEventListener('error', () => undefined);
      socket.addEventListener('close', () => isWanted && listener.closed());
      return {
        send(text) {
          const isOpen = socket.readyState === SocketClass.OPEN;
          if (isOpen) socket.send(text);
          return isOpen;
        },
        close() {
          isWanted = false;
          socket.close();
        },
      };
    },
  };
}
