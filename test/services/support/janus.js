import { readdir } from 'node:fs/promises';
import { Handle } from '../../../server/adapters/janus/handle.ts';
import { JanusSession } from '../../../server/adapters/janus/session.ts';
import { sample, startService } from './service.js';

export const JANUS = { janusUrl: 'ws://127.0.0.1:8188', janusSecret: 'janus-secret-for-tests' };

/** One request to the video room, from a client of its own that knows the API secret. */
async function ask(body) {
  const session = new JanusSession(JANUS.janusUrl, JANUS.janusSecret, () => {});
  return new Handle(session, 'videoroom').ask(body).finally(() => session.close());
}

export async function startJanus() {
  const files = {};
  for (const name of await readdir(new URL('../../../deploy/janus', import.meta.url))) {
    files[name] = await sample(`janus/${name}`, JANUS.janusSecret);
  }
  const command = ['janus', '-F', '.', '-C', 'janus.jcfg'];
  return {
    ...(await startService({ command, files, port: Number(new URL(JANUS.janusUrl).port) })),
    ask,
    rooms: async () => (await ask({ request: 'list', admin_key: JANUS.janusSecret })).list,
  };
}
