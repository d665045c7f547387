import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/**
 * A TCP proxy in front of a server on loopback. Bytes pass unchanged, `Host` included.
 * A stalled connection stays open and carries nothing for good, as after a router has forgotten it.
 */
export async function startFaultProxy(targetUrl) {
  const { hostname, port } = new URL(targetUrl);
  const links = new Set();
  let isStalled = false;

  function accept(near) {
    const far = isStalled ? undefined : connect({ host: hostname, port: Number(port), noDelay: true });
    const link = {
      isDead: isStalled,
      cut() {
        links.delete(link);
        near.destroy();
        far?.destroy();
      },
    };
    links.add(link);
    near.on('error', () => undefined).on('close', link.cut);
    if (!far) return near.resume();
    near.on('data', (bytes) => link.isDead || far.write(bytes));
    far.on('data', (bytes) => link.isDead || near.write(bytes));
    far.on('error', () => undefined).on('close', () => link.isDead || near.end());
  }

  function cut() {
    for (const link of links) link.cut();
  }

  const server = createServer({ noDelay: true }, accept);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Destroys the open connections. New ones are taken as before. */
    cut,
    /** Open and new connections carry nothing, and do not close. */
    stall() {
      isStalled = true;
      for (const link of links) link.isDead = true;
    },
    /** New connections work again. The stalled ones stay dead. */
    resume() {
      isStalled = false;
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      cut();
      await closed;
    },
  };
}
