import { browserPlatform, type Platform } from '../platform/platform.ts';
import type { Lease, Tenant } from './lease.ts';
import { SharedClient } from './shared-client.ts';

/** The page registry: one client for each server, and the only state that outlives the elements. */
const clients = new Map<string, SharedClient>();
let platform: Platform | undefined;

export function leaseClient(server: string, tenant: Tenant): Lease {
  platform ??= browserPlatform();
  const client = clients.get(server) ?? new SharedClient(server, platform, () => clients.delete(server));
  clients.set(server, client);
  return client.lease(tenant);
}
