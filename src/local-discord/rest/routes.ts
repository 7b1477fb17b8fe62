import { applicationRoutes } from './application-routes.js';
import { channelRoutes } from './channel-routes.js';
import type { Parts } from './parts.js';
import type { Routes } from './rest-server.js';
import { roleRoutes } from './role-routes.js';
import { tokenRoutes } from './token-routes.js';

export function routes(parts: Parts): Routes {
  return {
    ...applicationRoutes(parts),
    ...tokenRoutes(parts),
    ...channelRoutes(parts),
    ...roleRoutes(parts),
  };
}
