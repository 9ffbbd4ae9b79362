package main

import (
	"os"
	"path/filepath"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

func TestEveryFieldHasADescription(t *testing.T) {
	var visit func(path string, schema *apiextensionsv1.JSONSchemaProps)
	visit = func(path string, schema *apiextensionsv1.JSONSchemaProps) {
		if schema.Items != nil {
			visit(path, schema.Items.Schema)
		}
		for name, property := range schema.Properties {
			if property.Description == "" {
				t.Errorf("kubectl explain says nothing about %s.%s", path, name)
			}
			visit(path+"."+name, &property)
		}
	}
	files, _ := filepath.Glob(filepath.Join("../../..", directory, "*.yaml")) // The pattern is valid.
	if len(files) == 0 {
		t.Fatal("there is no CRD")
	}
	for _, file := range files {
		var crd apiextensionsv1.CustomResourceDefinition
		text, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(text, &crd)
		}
		if err != nil {
			t.Fatal(err)
		}
		root := crd.Spec.Versions[0].Schema.OpenAPIV3Schema
		delete(root.Properties, "metadata") // The API server describes it, and lets no CRD do so.
		visit(crd.Spec.Names.Singular, root)
	}
}
