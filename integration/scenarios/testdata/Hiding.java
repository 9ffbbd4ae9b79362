import java.util.List;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.metadata.authorizer.StandardAuthorizer;
import org.apache.kafka.server.authorizer.Action;
import org.apache.kafka.server.authorizer.AuthorizableRequestContext;
import org.apache.kafka.server.authorizer.AuthorizationResult;

/** Allows everything, except that Ballast may not see the topic "secret". */
public class Hiding extends StandardAuthorizer {
    @Override
    public List<AuthorizationResult> authorize(AuthorizableRequestContext request, List<Action> actions) {
        boolean ballast = request.principal().getName().contains("cluster-operator");
        return actions.stream().map(Action::resourcePattern)
            .map(resource -> ballast && resource.resourceType() == ResourceType.TOPIC && resource.name().equals("secret"))
            .map(hidden -> hidden ? AuthorizationResult.DENIED : AuthorizationResult.ALLOWED).toList();
    }
}
