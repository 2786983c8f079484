// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

/// @notice Minimal smart wallet whose guardian can replace a lost owner key.
contract Wallet {
    address public immutable factory;
    address public owner;
    address public guardian;

    event OwnerChanged(address indexed owner);

    constructor() {
        factory = msg.sender;
    }

    receive() external payable {}

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    function initialize(address owner_, address guardian_) external {
        require(msg.sender == factory && owner == address(0), "initialized");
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
    }

    function recover(address newOwner) external {
        require(msg.sender == guardian, "not guardian");
        require(newOwner != address(0), "zero owner");
        owner = newOwner;
        emit OwnerChanged(newOwner);
    }

    function onERC721Received(address, address, uint256, bytes calldata) external pure returns (bytes4) {
        return this.onERC721Received.selector;
    }
}

/// @notice Wallets can receive funds at their address first, and a relayer deploys them on first use.
contract WalletFactory {
    struct Config { address owner; address guardian; uint256 index; }

    event Deployed(address indexed wallet, address indexed owner);

    function addressOf(Config calldata config) public view returns (address) {
        bytes32 h = keccak256(
            abi.encodePacked(bytes1(0xff), address(this), _salt(config), keccak256(type(Wallet).creationCode))
        );
        return address(uint160(uint256(h)));
    }

    function deploy(Config calldata config) external returns (address) {
        require(config.owner != address(0), "zero owner");
        address predicted = addressOf(config);
        if (predicted.code.length > 0) return predicted;
        Wallet wallet = new Wallet{salt: _salt(config)}();
        wallet.initialize(config.owner, config.guardian);
        emit Deployed(address(wallet), config.owner);
        return address(wallet);
    }

    function _salt(Config calldata config) internal pure returns (bytes32) {
        return keccak256(abi.encode(config.owner, config.guardian, config.index));
    }
}
