//! Certificates and proxies, for our own requests and for git's.

use super::{Repository, Site, Workspace, archive, ingest, ingest_with};

/// A workspace whose site has an archive at `/tools/` and a repository at `/tools.git`.
fn published() -> Workspace {
    let workspace = Workspace::new();
    archive(&workspace, &["January"]);
    let repository = Repository::new(&workspace, "tools");
    repository.fix("b.c", "lenght", "length", "Fix spelling");
    repository.clone_as("site/tools.git", &["--bare"]).git(&["update-server-info"]);
    workspace
}

/// Reads both through `site`.
#[track_caller]
fn read_both(workspace: &Workspace, site: &Site, variables: &[(&str, &str)]) {
    ingest_with(workspace, variables, &[&site.url("/tools/"), &site.url("/tools.git")])
        .said(0, &[]);
    assert_eq!(workspace.dictionary(), ["lenght->length*1", "teh->the*1"]);
}

#[test]
fn an_authority_is_trusted_once_it_is_named() {
    let workspace = published();
    let site = Site::secure(&workspace, "trusted/ours.pem");
    Site::secure(&workspace, "other.pem");
    let url = site.url("/tools/");
    ingest(&workspace, &[&url]).said(1, &["unknown authority", "SSL_CERT_FILE"]);
    ingest_with(&workspace, &[("SSL_CERT_FILE", "other.pem")], &[&url])
        .said(1, &["unknown authority"]);
    ingest_with(&workspace, &[("SSL_CERT_FILE", "gone.pem")], &[&url]).said(1, &["gone.pem"]);
    ingest(&workspace, &[&site.url("/tools.git")]).said(1, &["certificate"]);
    assert_eq!(site.requests(""), [""; 0]);

    read_both(&workspace, &site, &[("SSL_CERT_FILE", "trusted/ours.pem")]);
    ingest_with(&workspace, &[("SSL_CERT_DIR", "trusted")], &[&url]).said(0, &[]);
}

#[test]
fn the_authority_that_git_is_told_of_wins() {
    let workspace = published();
    let url = Site::secure(&workspace, "ours.pem").url("/tools.git");
    Site::secure(&workspace, "other.pem");
    let other = ("SSL_CERT_FILE", "other.pem");
    ingest_with(&workspace, &[other], &[&url]).said(1, &["certificate"]);
    ingest_with(&workspace, &[other, ("GIT_SSL_CAINFO", "ours.pem")], &[&url]).said(0, &[]);
    workspace.write("gitconfig", "[http]\nsslCAInfo = ours.pem\n");
    ingest_with(&workspace, &[other], &[&url]).said(0, &[]);
}

#[test]
fn plain_http_is_forwarded_by_the_proxy() {
    for variable in ["http_proxy", "HTTP_PROXY", "ALL_PROXY"] {
        let workspace = published();
        let site = Site::plain(&workspace);
        let proxy = Site::plain(&workspace);
        read_both(&workspace, &site, &[(variable, &proxy.url(""))]);
        assert_eq!(
            proxy.requests("2020-"),
            [format!("200 {}", site.url("/tools/2020-January.txt"))]
        );
        assert_eq!(site.requests(""), [""; 0], "{variable}");
    }
}

#[test]
fn git_gets_an_upper_case_proxy() {
    let workspace = published();
    let site = Site::plain(&workspace);
    let proxy = Site::plain(&workspace);
    ingest_with(&workspace, &[("HTTP_PROXY", &proxy.url(""))], &[&site.url("/tools.git")])
        .said(0, &[]);
    assert_eq!((proxy.requests("info/refs").len(), site.requests("").len()), (1, 0));
}

#[test]
fn an_exempt_server_is_exempt_for_git_too() {
    let workspace = published();
    let site = Site::plain(&workspace);
    let proxy = Site::plain(&workspace);
    read_both(&workspace, &site, &[("http_proxy", &proxy.url("")), ("NO_PROXY", &site.server)]);
    assert_eq!(proxy.requests(""), [""; 0]);
}

#[test]
fn the_way_to_a_proxy_may_be_tls() {
    let workspace = published();
    let site = Site::plain(&workspace);
    let proxy = Site::secure(&workspace, "proxy.pem");
    let variables = [("http_proxy", &*proxy.url("")), ("SSL_CERT_FILE", "proxy.pem")];
    ingest_with(&workspace, &variables[..1], &[&site.url("/tools/")])
        .said(1, &["through the proxy"]);
    ingest_with(&workspace, &variables, &[&site.url("/tools/")]).said(0, &[]);
    assert_eq!((proxy.requests("").len(), site.requests("").len()), (2, 0));
}

#[test]
fn tls_goes_through_a_tunnel() {
    let workspace = published();
    let site = Site::secure(&workspace, "ours.pem");
    let proxy = Site::plain(&workspace);
    proxy.tunnel_to(&site);
    read_both(&workspace, &site, &[("HTTPS_PROXY", &proxy.url("")), ("SSL_CERT_FILE", "ours.pem")]);
    assert_eq!(proxy.requests(&format!("200 {}", site.server)).len(), site.requests("").len());
}
