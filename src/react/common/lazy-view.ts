import { observable, runInAction, when } from 'mobx';
import { createElement, useEffect, useState, type ComponentType, type ReactElement } from 'react';

const holds = observable.box(0);

/** A browser remembers a failed import until the page is reloaded, so none is tried while the server is out of reach. */
export function holdImports(): () => void {
  const add = (count: number): void => runInAction(() => holds.set(holds.get() + count));
  add(1);
  return () => add(-1);
}

/**
 * A view whose code is fetched when it is first drawn, or before that by its `load`. React's own `lazy` holds the
 * result back for 300 ms, and takes the whole tree down when the fetch fails. This draws nothing, and tries at the next mount.
 */
export function lazyView<Props extends object>(
  fetchView: () => Promise<ComponentType<Props>>,
): ComponentType<Props> & { load(): Promise<unknown> } {
  let Loaded: ComponentType<Props> | undefined;
  async function load(): Promise<void> {
    await when(() => holds.get() === 0);
    Loaded = await fetchView().catch(() => undefined);
  }
  function LazyView(props: Props): ReactElement | undefined {
    const [View, setView] = useState(() => Loaded);
    useEffect(() => {
      if (!View) void load().then(() => setView(() => Loaded));
    }, [View]);
    return View && createElement(View, props);
  }
  return Object.assign(LazyView, { load });
}
