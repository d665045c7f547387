/** Every route that the app serves, read from the router, so that a new one cannot escape a table. */
export function routesOf(app) {
  const ancestors = [];
  return app
    .printRoutes({ commonPrefix: false })
    .split('\n')
    .flatMap((line) => {
      const [, indent, part, methods = ''] = /^(.*?)── (\S+)(?: \((.*)\))?$/.exec(line) ?? [];
      if (!part) return [];
      ancestors.length = (indent.length - 1) / 4;
      ancestors.push(part);
      const served = methods.split(', ').filter((method) => !['', 'HEAD', 'OPTIONS'].includes(method));
      return served.map((method) => ({ method, path: ancestors.join('') }));
    });
}
