// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// One-way payment channels. The customer signs a running total off chain, and the merchant cashes
// the latest one whenever she likes.
contract Tabs {
    struct Tab {
        address customer;
        address merchant;
        uint256 funded;
        uint256 cashed;
        uint256 closesAt;
    }

    uint256 public constant NOTICE = 3 days;

    uint256 public lastTab;
    mapping(uint256 => Tab) public tabs;

    event TabOpened(uint256 indexed tabId, address indexed customer, address indexed merchant, uint256 funded);
    event TabCashed(uint256 indexed tabId, uint256 total);
    event NoticeGiven(uint256 indexed tabId, uint256 closesAt);
    event TabClosed(uint256 indexed tabId, uint256 returned);

    function openTab(address merchant) external payable returns (uint256 tabId) {
        require(merchant != address(0) && msg.value > 0, "empty tab");
        tabId = ++lastTab;
        tabs[tabId] = Tab(msg.sender, merchant, msg.value, 0, 0);
        emit TabOpened(tabId, msg.sender, merchant, msg.value);
    }

    function voucherHash(uint256 tabId, uint256 total) public view returns (bytes32) {
        bytes32 body = keccak256(abi.encode(block.chainid, address(this), tabId, total));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", body));
    }

    function cash(uint256 tabId, uint256 total, uint8 v, bytes32 r, bytes32 s) external {
        Tab storage tab = tabs[tabId];
        require(total > tab.cashed && total <= tab.funded, "total out of range");
        require(ecrecover(voucherHash(tabId, total), v, r, s) == tab.customer, "not signed by the customer");
        uint256 amount = total - tab.cashed;
        tab.cashed = total;
        emit TabCashed(tabId, total);
        forward(tab.merchant, amount);
    }

    function giveNotice(uint256 tabId) external {
        Tab storage tab = tabs[tabId];
        require(msg.sender == tab.customer && tab.closesAt == 0, "cannot give notice");
        tab.closesAt = block.timestamp + NOTICE;
        emit NoticeGiven(tabId, tab.closesAt);
    }

    function closeTab(uint256 tabId) external {
        Tab memory tab = tabs[tabId];
        require(tab.closesAt != 0 && block.timestamp >= tab.closesAt, "notice has not run");
        delete tabs[tabId];
        emit TabClosed(tabId, tab.funded - tab.cashed);
        forward(tab.customer, tab.funded - tab.cashed);
    }

    function forward(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "transfer failed");
    }
}
