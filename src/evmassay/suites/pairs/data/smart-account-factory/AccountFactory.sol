// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @notice Single-owner account with delayed recovery by a guardian.
contract Account {
    uint256 public constant RECOVERY_DELAY = 2 days;

    address public immutable factory;
    address public owner;
    address public module;
    address public guardian;
    address public pendingOwner;
    uint256 public recoverAt;

    event Executed(address indexed target, uint256 value);
    event OwnerChanged(address indexed owner);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor() {
        factory = msg.sender;
    }

    receive() external payable {}

    function initialize(address owner_, address guardian_, address module_) external {
        require(msg.sender == factory && owner == address(0), "initialized");
        owner = owner_;
        guardian = guardian_;
        module = module_;
    }

    function execute(address target, uint256 value, bytes calldata data) external returns (bytes memory) {
        require(msg.sender == owner || msg.sender == module, "not authorized");
        (bool ok, bytes memory ret) = target.call{value: value}(data);
        require(ok, "call failed");
        emit Executed(target, value);
        return ret;
    }

    function setModule(address module_) external onlyOwner {
        module = module_;
    }

    function setGuardian(address guardian_) external onlyOwner {
        guardian = guardian_;
        pendingOwner = address(0);
    }

    function startRecovery(address newOwner) external {
        require(msg.sender == guardian, "not guardian");
        pendingOwner = newOwner;
        recoverAt = block.timestamp + RECOVERY_DELAY;
    }

    function cancelRecovery() external onlyOwner {
        pendingOwner = address(0);
    }

    function finishRecovery() external {
        require(msg.sender == pendingOwner && block.timestamp >= recoverAt, "not ready");
        owner = msg.sender;
        pendingOwner = address(0);
        module = address(0);
        emit OwnerChanged(msg.sender);
    }
}

/// @notice Deploys accounts at addresses known in advance, so they can receive funds before first use.
contract AccountFactory {
    struct Config {
        address owner;
        address guardian;
        address module;
        uint256 index;
    }

    event AccountCreated(address indexed account, address indexed owner);

    function addressFor(Config calldata config) public view returns (address) {
        bytes32 hash = keccak256(
            abi.encodePacked(bytes1(0xff), address(this), _salt(config), keccak256(type(Account).creationCode))
        );
        return address(uint160(uint256(hash)));
    }

    function create(Config calldata config) external returns (address account) {
        require(config.owner != address(0), "zero owner");
        account = addressFor(config);
        if (account.code.length > 0) return account;
        Account created = new Account{salt: _salt(config)}();
        created.initialize(config.owner, config.guardian, config.module);
        emit AccountCreated(account, config.owner);
    }

    function _salt(Config calldata config) private pure returns (bytes32) {
        return keccak256(abi.encode(config.owner, config.guardian, config.index));
    }
}
