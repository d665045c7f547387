import type { IceCandidate } from '../../../src/rules/call.ts';
import type { JanusMessage, JanusSession, PluginData } from './session.ts';

/** For work whose failure changes nothing, such as tidying up after a Janus that has gone. */
export const ignore = (): void => {};

/** A place in one of Janus's plugins, with at most one peer connection. It can be used at once. */
export class Handle {
  readonly #id: Promise<number>;
  #isDetached = false;

  constructor(
    private readonly session: JanusSession,
    plugin: 'videoroom' | 'sip',
    onEvent: (message: JanusMessage) => void = ignore,
  ) {
    this.#id = session.request('attach', { plugin: `janus.plugin.${plugin}` }).then(({ data }) => {
      const id = data?.id ?? 0;
      if (!this.#isDetached) session.listeners.set(id, onEvent);
      return id;
    });
    // The first request reports it.
    this.#id.catch(ignore);
  }

  async ask(body: object, jsep?: JanusMessage['jsep']): Promise<PluginData> {
    return (await this.#request('message', { body, jsep })).plugindata?.data ?? {};
  }

  /** One that Janus refuses costs only that path. */
  trickle(candidate: IceCandidate): void {
    this.#request('trickle', { candidate }).catch(ignore);
  }

  async detach(): Promise<void> {
    if (this.#isDetached) return;
    this.#isDetached = true;
    await this.#id
      .then((id) => {
        this.session.listeners.delete(id);
        return this.session.request('detach', { handle_id: id });
      })
      .catch(ignore);
  }

  async #request(janus: string, fields: object): Promise<JanusMessage> {
    const id = await this.#id;
    if (this.#isDetached) throw new Error('The handle is detached');
    return this.session.request(janus, { ...fields, handle_id: id });
  }
}
