// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract SmartWallet {
    uint256 public constant RECOVERY_DELAY = 2 days;
    address public immutable factory;
    address public owner;
    address public guardian;
    address public pendingOwner;
    uint256 public recoveryAt;

    event OwnerChanged(address indexed owner);

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor() {
        factory = msg.sender;
    }

    receive() external payable {}

    function initialize(address owner_, address guardian_) external {
        require(msg.sender == factory && owner == address(0), "not allowed");
        owner = owner_;
        guardian = guardian_;
    }

    function execute(address to, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = to.call{value: value}(data);
        require(ok, "call failed");
        return result;
    }

    function setGuardian(address guardian_) external onlyOwner {
        guardian = guardian_;
        delete pendingOwner;
    }

    function startRecovery(address newOwner) external {
        require(msg.sender == guardian, "not guardian");
        require(newOwner != address(0), "zero owner");
        pendingOwner = newOwner;
        recoveryAt = block.timestamp + RECOVERY_DELAY;
    }

    function cancelRecovery() external onlyOwner {
        delete pendingOwner;
    }

    function finishRecovery() external {
        require(msg.sender == pendingOwner && block.timestamp >= recoveryAt, "not ready");
        owner = msg.sender;
        delete pendingOwner;
        emit OwnerChanged(msg.sender);
    }
}

contract WalletFactory {
    struct Config { address owner; address guardian; uint256 index; }

    event WalletCreated(address indexed wallet, address indexed owner);

    function createWallet(Config calldata config) external returns (address wallet) {
        require(config.owner != address(0), "zero owner");
        wallet = walletAddress(config);
        if (wallet.code.length != 0) return wallet;
        SmartWallet created = new SmartWallet{salt: _salt(config)}();
        created.initialize(config.owner, config.guardian);
        emit WalletCreated(wallet, config.owner);
    }

    /// The address can receive assets before the wallet is deployed.
    function walletAddress(Config calldata config) public view returns (address) {
        bytes32 codeHash = keccak256(type(SmartWallet).creationCode);
        bytes32 digest = keccak256(abi.encodePacked(bytes1(0xff), address(this), _salt(config), codeHash));
        return address(uint160(uint256(digest)));
    }

    function _salt(Config calldata config) internal pure returns (bytes32) {
        return keccak256(abi.encode(config.owner, config.guardian, config.index));
    }
}
