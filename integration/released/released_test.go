package released

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestACloneWithoutTheReleaseIsToldWhatToDo(t *testing.T) {
	home, clone := t.TempDir(), t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)

	_, err := Build(t.Context(), clone)

	if err == nil || !strings.Contains(err.Error(), "git fetch --unshallow") {
		t.Errorf("got %v", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	if left, err := os.ReadDir(filepath.Join(cache, "ballast")); err != nil || len(left) > 0 {
		t.Errorf("the cache holds %v (%v); want nothing", left, err)
	}
}
