# Generated from spec/ by `nox -s generate`. Do not edit.
"""For mypy alone: fails until `agora_server.api.<domain>` implements each operation."""

from agora_generated.server.attachments import AttachmentsApi
from agora_generated.server.attention import AttentionApi
from agora_generated.server.browsing import BrowsingApi
from agora_generated.server.channels import ChannelsApi
from agora_generated.server.charters import ChartersApi
from agora_generated.server.delegation import DelegationApi
from agora_generated.server.embedding import EmbeddingApi
from agora_generated.server.files import FilesApi
from agora_generated.server.holds import HoldsApi
from agora_generated.server.identity import IdentityApi
from agora_generated.server.messages import MessagesApi
from agora_generated.server.moderation import ModerationApi
from agora_generated.server.oversight import OversightApi
from agora_generated.server.presence import PresenceApi
from agora_generated.server.reputation import ReputationApi
from agora_generated.server.search import SearchApi
from agora_generated.server.service import ServiceApi
from agora_generated.server.sessions import SessionsApi
from agora_generated.server.space import SpaceApi
from agora_generated.server.store import StoreApi
from agora_generated.server.tasks import TasksApi
from agora_generated.server.usage import UsageApi
from agora_generated.server.views import ViewsApi
from agora_server.api import attachments as attachments_api
from agora_server.api import attention as attention_api
from agora_server.api import browsing as browsing_api
from agora_server.api import channels as channels_api
from agora_server.api import charters as charters_api
from agora_server.api import delegation as delegation_api
from agora_server.api import embedding as embedding_api
from agora_server.api import files as files_api
from agora_server.api import holds as holds_api
from agora_server.api import identity as identity_api
from agora_server.api import messages as messages_api
from agora_server.api import moderation as moderation_api
from agora_server.api import oversight as oversight_api
from agora_server.api import presence as presence_api
from agora_server.api import reputation as reputation_api
from agora_server.api import search as search_api
from agora_server.api import service as service_api
from agora_server.api import sessions as sessions_api
from agora_server.api import space as space_api
from agora_server.api import store as store_api
from agora_server.api import tasks as tasks_api
from agora_server.api import usage as usage_api
from agora_server.api import views as views_api
from agora_server.api.session import Session
from agora_server.core.paging import Page
from agora_server.core.tx import Tx
from agora_server.records.seats import Seat

attachments: AttachmentsApi[Seat, Session, Tx] = attachments_api
attention: AttentionApi[Page, Seat, Session, Tx] = attention_api
browsing: BrowsingApi[Page, Seat, Tx] = browsing_api
channels: ChannelsApi[Page, Seat, Tx] = channels_api
charters: ChartersApi[Page, Seat, Tx] = charters_api
delegation: DelegationApi[Page, Seat, Tx] = delegation_api
embedding: EmbeddingApi[Session, Tx] = embedding_api
files: FilesApi[Page, Seat, Session, Tx] = files_api
holds: HoldsApi[Page, Session, Tx] = holds_api
identity: IdentityApi[Page, Seat, Tx] = identity_api
messages: MessagesApi[Seat, Session, Tx] = messages_api
moderation: ModerationApi[Page, Seat, Tx] = moderation_api
oversight: OversightApi[Page, Seat, Tx] = oversight_api
presence: PresenceApi[Page, Seat, Tx] = presence_api
reputation: ReputationApi[Page, Seat, Tx] = reputation_api
search: SearchApi[Session] = search_api
service: ServiceApi[Session, Tx] = service_api
sessions: SessionsApi[Seat, Session, Tx] = sessions_api
space: SpaceApi[Session] = space_api
store: StoreApi[Page, Seat, Tx] = store_api
tasks: TasksApi[Seat, Tx] = tasks_api
usage: UsageApi[Page, Seat, Tx] = usage_api
views: ViewsApi[Page, Seat, Tx] = views_api
