import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from '../../server/server.ts';
import { resolveSettings } from '../../server/settings.ts';
import { ADMIN_TOKEN, adminApi } from './api.js';

/** The real server in this process, on loopback. `flags` are as on the command line, without the dashes. */
export async function startServer(flags = {}, now = Date.now) {
  const data = flags.data ?? (await mkdtemp(join(tmpdir(), 'swc-test-')));
  const server = await createServer(
    resolveSettings({ port: 0, 'admin-token': ADMIN_TOKEN, ...flags, data }, {}),
    now,
  );
  const url = await server.listen();
  return {
    ...server,
    url,
    data,
    ...adminApi(url),
    async dispose() {
      await server.close();
      await rm(data, { recursive: true, force: true });
    },
  };
}
