// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract TeamTreasury {
    struct Role {
        address manager;
        string label;
    }

    bytes32 public constant SPENDER = keccak256("SPENDER");
    mapping(bytes32 => Role) public roles;
    mapping(bytes32 => mapping(address => bool)) public hasRole;

    event MemberSet(bytes32 indexed role, address indexed account, bool enabled);

    modifier onlyManager(bytes32 role) {
        require(msg.sender == roles[role].manager, "not manager");
        _;
    }

    constructor(address firstSpender) {
        roles[SPENDER].manager = msg.sender;
        hasRole[SPENDER][firstSpender] = true;
    }

    function createRole(bytes32 role, string calldata label) external {
        require(bytes(label).length > 0, "label");
        require(bytes(roles[role].label).length == 0, "exists");
        roles[role] = Role(msg.sender, label);
    }

    function setMember(bytes32 role, address account, bool enabled) external onlyManager(role) {
        hasRole[role][account] = enabled;
        emit MemberSet(role, account, enabled);
    }

    function handOver(bytes32 role, address manager) external onlyManager(role) {
        require(manager != address(0), "manager");
        roles[role].manager = manager;
    }

    function pay(IERC20 token, address to, uint256 amount) external {
        require(hasRole[SPENDER][msg.sender], "not spender");
        require(token.transfer(to, amount), "transfer");
    }
}
