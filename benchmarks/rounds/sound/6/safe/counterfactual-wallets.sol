// Intended: anyone may deploy anyone's wallet at an address that can be funded in advance; only its owner controls it.
// Intended: whoever deploys it is paid, from the wallet, only a tip that the owner fixed as part of the address.
pragma solidity ^0.8.20;

contract Wallet {
    address public owner;
    address public pendingOwner;

    event Executed(address indexed target, uint256 value);

    constructor(address owner_) {
        owner = owner_;
        factory = msg.sender;
    }

    address public immutable factory;

    receive() external payable {}

    function payDeployer(address to, uint256 tip) external {
        require(msg.sender == factory, "not factory");
        (bool ok,) = to.call{value: tip}("");
        require(ok, "tip failed");
    }

    function execute(address target, uint256 value, bytes calldata data) external payable returns (bytes memory) {
        require(msg.sender == owner, "not owner");
        (bool ok, bytes memory result) = target.call{value: value}(data);
        require(ok, "call failed");
        emit Executed(target, value);
        return result;
    }

    function proposeOwner(address next) external {
        require(msg.sender == owner, "not owner");
        pendingOwner = next;
    }

    function acceptOwner() external {
        require(msg.sender == pendingOwner, "not pending");
        owner = msg.sender;
        pendingOwner = address(0);
    }
}

contract WalletFactory {
    event Deployed(address indexed owner, address wallet, uint256 tip);

    function predict(address owner, uint256 index, uint256 tip) public view returns (address) {
        bytes32 codeHash = keccak256(abi.encodePacked(type(Wallet).creationCode, abi.encode(owner)));
        bytes32 h = keccak256(abi.encodePacked(bytes1(0xff), address(this), _salt(index, tip), codeHash));
        return address(uint160(uint256(h)));
    }

    function deploy(address owner, uint256 index, uint256 tip) external returns (address wallet) {
        require(owner != address(0), "zero address");
        wallet = predict(owner, index, tip);
        if (wallet.code.length > 0) return wallet;
        Wallet created = new Wallet{salt: _salt(index, tip)}(owner);
        emit Deployed(owner, wallet, tip);
        if (tip > 0 && msg.sender != owner) created.payDeployer(msg.sender, tip);
    }

    function _salt(uint256 index, uint256 tip) private pure returns (bytes32) {
        return keccak256(abi.encode(index, tip));
    }
}
