//! Words by which a control says that it does something other than show rows.

use super::words::Vocabulary;

/// To change, send or pay for something, or to leave the account.
static CHANGES: Vocabulary = Vocabulary::new(
    "delete|remove|erase|clear|empty|discard|trash|bin|archive|purge|reset|revoke|cancel|close|dismiss|hide|block|mute|report|mark|read|\
     send|submit|post|publish|reply|comment|share|invite|save|apply|update|edit|rename|move|merge|create|add|new|upload|import|\
     buy|order|checkout|pay|purchase|cart|basket|book|reserve|donate|subscribe|unsubscribe|follow|unfollow|join|leave|like|vote|\
     accept|agree|approve|reject|decline|confirm|ok|yes|no|done|finish|start|stop|run|deploy|restart|sync|enable|disable|\
     logout|log out|sign out|log in|login|sign in|sign up|register|\
     löschen|entfernen|leeren|archivieren|markieren|senden|absenden|abschicken|speichern|übernehmen|bearbeiten|hinzufügen|erstellen|\
     stornieren|genehmigen|ablehnen|kaufen|bestellen|bezahlen|kasse|warenkorb|abonnieren|akzeptieren|bestätigen|abbrechen|abmelden|anmelden|\
     supprimer|effacer|vider|retirer|archiver|marquer|envoyer|enregistrer|valider|modifier|ajouter|créer|acheter|commander|payer|panier|\
     accepter|confirmer|annuler|déconnexion|connexion|\
     eliminar|borrar|vaciar|quitar|archivar|marcar|enviar|guardar|editar|añadir|agregar|crear|comprar|pagar|carrito|aceptar|confirmar|\
     cancelar|salir|cerrar|excluir|apagar|remover|arquivar|salvar|adicionar|sair|\
     elimina|cancella|rimuovi|svuota|archivia|segna|invia|salva|modifica|aggiungi|acquista|compra|paga|conferma|annulla|esci|\
     verwijderen|verwijder|wissen|archiveren|markeren|markeer|verzenden|versturen|opslaan|toevoegen|kopen|afrekenen|uitloggen|\
     radera|ta bort|skicka|spara|köp|slet|slett|gem|lagre|køb|kjøp|poista|lähetä|tallenna|osta|\
     usuń|wyczyść|oznacz|wyślij|zapisz|dodaj|kup|zamów|smazat|odstranit|odeslat|uložit|koupit|törlés|küldés|mentés|șterge|trimite|\
     sil|gönder|kaydet|satın al|hapus|kirim|simpan|beli|xóa|gửi|mua|\
     удалить|очистить|архив|отметить|отправить|сохранить|добавить|создать|купить|заказать|оплатить|выйти|видалити|надіслати|купити|\
     διαγραφή|αποστολή|αγορά|מחק|שלח|קנה|حذف|إرسال|حفظ|شراء|ลบ|ส่ง|ซื้อ|\
     删除|刪除|清空|移除|归档|标记|已读|发送|發送|提交|保存|添加|新建|购买|購買|支付|结算|退出|\
     削除|消去|既読|送信|投稿|追加|作成|購入|注文|ログアウト|삭제|읽음|보내기|전송|저장|추가|구매|주문|결제|로그아웃",
);
/// Harmless, and no way to more rows either.
static ERRANDS: Vocabulary = Vocabulary::new(
    "print|export|download|copy|refresh|reload|search|filter|filters|sort|settings|help|contact|feedback|compare|select|top|back|less|\
     fewer|collapse|map|grid|menu|csv|excel|pdf|drucken|exportieren|herunterladen|suchen|oben|zurück|weniger|imprimer|exporter|\
     télécharger|rechercher|haut|moins|imprimir|exportar|descargar|buscar|arriba|menos|stampa|esporta|scarica|cerca|печать|экспорт|\
     скачать|наверх|свернуть|打印|导出|下载|顶部|收起|印刷|ダウンロード|トップ|인쇄|다운로드",
);

/// Whether a plain caption names an action that changes data.
pub fn changes_data(caption: &str) -> bool {
    CHANGES.occurs_in(caption)
}

/// Whether it names a change that a mere visit to a link could make. Editing, booking and the like lead to a form first.
pub fn changes_at_once(caption: &str) -> bool {
    static LEAD_TO_A_PAGE: Vocabulary = Vocabulary::new(
        "read|edit|new|post|comment|reply|report|book|order|buy|purchase|apply|update|start|run|share|register|join|archive|\
         bearbeiten|kaufen|bestellen|modifier|acheter|commander|editar|comprar|modifica|acquista|kopen|купить",
    );
    changes_data(&caption.split(' ').filter(|word| !LEAD_TO_A_PAGE.has(word)).collect::<Vec<_>>().join(" "))
}

/// Whether it names any action that is not paging.
pub fn names_an_action(caption: &str) -> bool {
    changes_data(caption) || ERRANDS.occurs_in(caption)
}
