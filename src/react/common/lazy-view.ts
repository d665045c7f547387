import { createElement, useEffect, useState, type ComponentType, type ReactElement } from 'react';

/**
 * A view whose code is fetched when it is first drawn. React's own `lazy` holds the result back for
 * 300 ms, and takes the whole tree down when the fetch fails. This draws nothing, and tries at the next mount.
 */
export function lazyView<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  const remember = async (): Promise<ComponentType<Props>> => (Loaded = await load());
  return function LazyView(props: Props): ReactElement | undefined {
    const [View, setView] = useState(() => Loaded);
    useEffect(() => {
      if (!View)
        remember().then(
          (view) => setView(() => view),
          () => undefined,
        );
    }, [View]);
    return View && createElement(View, props);
  };
}
