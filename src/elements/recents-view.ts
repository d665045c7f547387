import { RecentsView } from '../react/recents/recents-view.tsx';
import recentsStyles from '../react/recents/recents.css';
import type { ViewModule } from './lease.ts';
import { reactView } from './react-view.ts';

const mount = reactView('swc-recents-view', RecentsView, [recentsStyles]);

export const createView: ViewModule['createView'] = (lease, tenant) =>
  mount(tenant.root, {
    client: lease.client,
    onChoose: (conversationId, messageId) => lease.choose(conversationId, messageId),
    onReady: () => tenant.viewMounted(),
  });
