// The official Kafka image is Alpine. Its musl looks up a name that has ndots dots or more only as it is, where glibc
// would go on to the search list. Preloaded, this makes the lab's glibc do as musl does.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <netdb.h>
#include <resolv.h>

int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints, struct addrinfo **found) {
	typeof(getaddrinfo) *glibc = dlsym(RTLD_NEXT, "getaddrinfo");
	// Each thread has a _res of its own.
	if (!(_res.options & RES_INIT)) res_init();
	unsigned dots = 0;
	for (const char *c = name; c && *c; c++) dots += *c == '.';
	unsigned long options = _res.options;
	if (dots >= _res.ndots) _res.options &= ~(RES_DNSRCH | RES_DEFNAMES);
	int result = glibc(name, service, hints, found);
	_res.options = options;
	return result;
}
