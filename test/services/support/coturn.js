import { SERVICES_ADDRESS } from '../../../scripts/private-network.mjs';
import { sample, startService } from './service.js';

export const TURN = { host: SERVICES_ADDRESS, port: 3478, secret: 'turn-secret-for-tests' };

export const startCoturn = async () =>
  startService({
    command: ['turnserver', '-c', './turnserver.conf', '--pidfile', 'pid', '--db', 'turndb'],
    files: { 'turnserver.conf': await sample('turnserver.conf', TURN.secret) },
    host: TURN.host,
    port: TURN.port,
  });
