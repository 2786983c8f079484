// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Wallet {
    uint256 public constant RECOVERY_DELAY = 2 days;
    address public immutable factory;
    address public owner;
    address public guardian;
    address public candidate;
    uint256 public recoverAt;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }

    constructor() {
        factory = msg.sender;
    }

    receive() external payable {}

    function setup(address owner_, address guardian_) external {
        require(msg.sender == factory && owner == address(0), "denied");
        owner = owner_;
        guardian = guardian_;
    }

    function execute(address to, uint256 value, bytes calldata data) external onlyOwner returns (bytes memory) {
        (bool ok, bytes memory result) = to.call{value: value}(data);
        require(ok, "call failed");
        return result;
    }

    function setGuardian(address next) external onlyOwner {
        guardian = next;
        candidate = address(0);
    }

    function startRecovery(address next) external {
        require(msg.sender == guardian && next != address(0), "denied");
        candidate = next;
        recoverAt = block.timestamp + RECOVERY_DELAY;
    }

    function cancelRecovery() external onlyOwner {
        candidate = address(0);
    }

    function finishRecovery() external {
        require(candidate != address(0) && block.timestamp >= recoverAt, "not ready");
        owner = candidate;
        candidate = address(0);
    }
}

/// Wallet addresses are known, and may be funded, before deployment. Relayers deploy on demand.
contract WalletFactory {
    struct Config {
        address owner;
        address guardian;
        uint256 index;
    }

    event Deployed(address indexed wallet, address indexed owner);

    function predict(Config calldata c) public view returns (address) {
        bytes32 h = keccak256(abi.encodePacked(bytes1(0xff), address(this), _salt(c), keccak256(type(Wallet).creationCode)));
        return address(uint160(uint256(h)));
    }

    function deploy(Config calldata c) external returns (Wallet wallet) {
        require(c.owner != address(0), "no owner");
        address at = predict(c);
        if (at.code.length > 0) return Wallet(payable(at));
        wallet = new Wallet{salt: _salt(c)}();
        wallet.setup(c.owner, c.guardian);
        emit Deployed(at, c.owner);
    }

    function _salt(Config calldata c) private pure returns (bytes32) {
        return keccak256(abi.encode(c.owner, c.guardian, c.index));
    }
}
