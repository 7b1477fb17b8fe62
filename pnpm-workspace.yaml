# The same as allowScripts in package.json.
allowBuilds:
  better-sqlite3: true
  esbuild: true
