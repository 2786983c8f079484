// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Who may act for the company. The other contracts ask here.
contract Officers {
    address public chair;
    address public nominee;
    mapping(address => bool) private treasurers;

    event TreasurerSet(address indexed account, bool appointed);
    event ChairChanged(address indexed chair);

    modifier onlyChair() {
        require(msg.sender == chair, "not the chair");
        _;
    }

    constructor() {
        chair = msg.sender;
    }

    function maySpend(address account) external view returns (bool) {
        return account == chair || treasurers[account];
    }

    function setTreasurer(address account, bool appointed) external onlyChair {
        treasurers[account] = appointed;
        emit TreasurerSet(account, appointed);
    }

    function nominate(address account) external onlyChair {
        nominee = account;
    }

    function takeChair() external {
        require(msg.sender == nominee, "not the nominee");
        chair = msg.sender;
        delete nominee;
        emit ChairChanged(msg.sender);
    }
}
