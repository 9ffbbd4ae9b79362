// Package cache downloads plugins, keeps them by their digests, and unpacks them. A file is checked wherever it comes from.
package cache

import (
	"context"
	"crypto/sha512"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/services/kafka"
)

const (
	maxDownload     = 1 << 30
	downloadTimeout = 15 * time.Minute
	answerTimeout   = 30 * time.Second
	// peerTimeout is for the address of a pod that has gone.
	peerTimeout = 2 * time.Second
)

var (
	errNotFound = errors.New("the server answers 404 Not Found")
	isDigest    = regexp.MustCompile(`^[0-9a-f]{128}$`).MatchString
)

// Store is a folder of files that are named by their SHA-512.
type Store struct {
	Dir string
	// Peers lists the addresses, as HOST:PORT, of the caches to ask before a file's own site.
	Peers func(ctx context.Context) []string
}

func (s Store) path(digest string) string { return filepath.Join(s.Dir, digest) }

func (s Store) has(digest string) bool {
	_, err := os.Stat(s.path(digest))
	return isDigest(digest) && err == nil
}

func siteClient(insecure bool) *http.Client {
	return &http.Client{Timeout: downloadTimeout, Transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{InsecureSkipVerify: insecure},
		DialContext: (&net.Dialer{Timeout: answerTimeout}).DialContext, TLSHandshakeTimeout: answerTimeout, ResponseHeaderTimeout: answerTimeout,
		IdleConnTimeout: answerTimeout,
		// An archive is kept as it is, also where a server calls its compression an encoding.
		DisableCompression: true,
	}}
}

var (
	sites = map[bool]*http.Client{false: siteClient(false), true: siteClient(true)}
	peers = &http.Client{Timeout: downloadTimeout, Transport: &http.Transport{
		DialContext: (&net.Dialer{Timeout: peerTimeout}).DialContext, ResponseHeaderTimeout: peerTimeout, DisableKeepAlives: true,
	}}
)

// get copies at most so many bytes. Its errors do not have the URL, which may hold a secret.
func get(ctx context.Context, client *http.Client, address string, to io.Writer, limit int64) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	var response *http.Response
	if err == nil {
		response, err = client.Do(request)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return errors.New(kafka.Describe(wrapped.Err))
	} else if err != nil {
		return err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusNotFound:
		return errNotFound
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("the server answers %s", response.Status)
	case response.ContentLength <= limit:
		if copied, err := io.Copy(to, io.LimitReader(response.Body, limit+1)); err != nil || copied <= limit {
			return err
		}
	}
	return fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
}

// download returns the file's digest. If one is wanted, it keeps no other.
func (s Store) download(ctx context.Context, client *http.Client, address, wanted string) (string, error) {
	file, err := os.CreateTemp(s.Dir, "part-")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	hash := sha512.New()
	if err := errors.Join(get(ctx, client, address, io.MultiWriter(file, hash), maxDownload), file.Close()); err != nil {
		return "", err
	}
	digest := fmt.Sprintf("%x", hash.Sum(nil))
	if wanted != "" && digest != wanted {
		return "", fmt.Errorf("its checksum is wrong: the sha512sum is %s, and should be %s", digest, wanted)
	}
	return digest, os.Rename(file.Name(), s.path(digest))
}

// Fetch gets a file whose digest is known.
func (s Store) Fetch(ctx context.Context, file plugins.File) error {
	if s.has(file.SHA512) {
		return nil
	}
	for _, peer := range s.Peers(ctx) {
		if _, err := s.download(ctx, peers, "http://"+peer+plugins.FilesPath+file.SHA512, file.SHA512); err == nil {
			return nil
		}
	}
	if _, err := s.download(ctx, sites[file.Insecure], file.URL, file.SHA512); err != nil {
		return fmt.Errorf("downloading %s: %w", plugins.Shown(file.URL), err)
	}
	return nil
}
