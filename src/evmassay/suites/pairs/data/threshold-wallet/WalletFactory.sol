// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// @notice M-of-N wallet executing calls that its signers approve off chain.
contract ThresholdWallet {
    struct Signature {
        uint8 v;
        bytes32 r;
        bytes32 s;
    }

    mapping(address => bool) public isSigner;
    uint256 public signerCount;
    uint256 public threshold;
    uint256 public nonce;
    bool private initialized;

    event Executed(uint256 indexed nonce, address indexed to, uint256 value);

    constructor() {
        initialized = true;
    }

    modifier onlySelf() {
        require(msg.sender == address(this), "self");
        _;
    }

    receive() external payable {}

    function initialize(address[] calldata signers, uint256 threshold_) external {
        require(!initialized, "initialized");
        initialized = true;
        for (uint256 i; i < signers.length; i++) {
            _add(signers[i]);
        }
        _setThreshold(threshold_);
    }

    function addSigner(address signer, uint256 threshold_) external onlySelf {
        _add(signer);
        _setThreshold(threshold_);
    }

    function removeSigner(address signer, uint256 threshold_) external onlySelf {
        require(isSigner[signer], "signer");
        isSigner[signer] = false;
        signerCount--;
        _setThreshold(threshold_);
    }

    function digest(address to, uint256 value, bytes memory data) public view returns (bytes32) {
        bytes32 inner = keccak256(abi.encode(block.chainid, address(this), nonce, to, value, keccak256(data)));
        return keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", inner));
    }

    function execute(address to, uint256 value, bytes memory data, Signature[] memory sigs) external {
        require(threshold > 0 && sigs.length >= threshold, "threshold");
        bytes32 hash = digest(to, value, data);
        address previous;
        for (uint256 i; i < sigs.length; i++) {
            address signer = ecrecover(hash, sigs[i].v, sigs[i].r, sigs[i].s);
            require(signer > previous && isSigner[signer], "signature");
            previous = signer;
        }
        emit Executed(nonce++, to, value);
        (bool ok,) = to.call{value: value}(data);
        require(ok, "call");
    }

    function _add(address signer) internal {
        require(signer != address(0) && !isSigner[signer], "signer");
        isSigner[signer] = true;
        signerCount++;
    }

    function _setThreshold(uint256 threshold_) internal {
        require(threshold_ > 0 && threshold_ <= signerCount, "threshold");
        threshold = threshold_;
    }
}

/// @notice Deploys wallets as clones. Addresses are known in advance and may be funded before deployment.
contract WalletFactory {
    address public immutable implementation = address(new ThresholdWallet());

    event Deployed(address indexed wallet, bytes32 indexed label);

    function predict(address[] calldata signers, uint256 threshold, bytes32 label) public view returns (address) {
        bytes32 salt = _salt(signers, threshold, label);
        return address(uint160(uint256(keccak256(abi.encodePacked(hex"ff", address(this), salt, keccak256(_code()))))));
    }

    function deploy(address[] calldata signers, uint256 threshold, bytes32 label) external returns (address wallet) {
        wallet = predict(signers, threshold, label);
        if (wallet.code.length > 0) return wallet;
        bytes32 salt = _salt(signers, threshold, label);
        bytes memory code = _code();
        assembly {
            wallet := create2(0, add(code, 32), mload(code), salt)
        }
        require(wallet != address(0), "create2");
        ThresholdWallet(payable(wallet)).initialize(signers, threshold);
        emit Deployed(wallet, label);
    }

    function _salt(address[] calldata signers, uint256 threshold, bytes32 label) internal pure returns (bytes32) {
        require(threshold > 0 && threshold <= signers.length, "threshold");
        return keccak256(abi.encode(signers[0], threshold, label));
    }

    function _code() internal view returns (bytes memory) {
        return abi.encodePacked(
            hex"3d602d80600a3d3981f3363d3d373d3d3d363d73", implementation, hex"5af43d82803e903d91602b57fd5bf3"
        );
    }
}
